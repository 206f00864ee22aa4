"""The sentences of an equilibrium. `{pick}` is the door picked, and `{door}` the likeliest of the others."""

# By the setting that the theory does not cover.
NOT_WORKED_OUT = {
    "cars": "The equilibrium is not worked out with several cars. Use one car.",
    "stages": "The equilibrium is not worked out in several stages. Use one stage.",
    "knows": (
        "The equilibrium is not worked out for a host who may not know where the car is. Set how often he knows to 1."
    ),
    "may_open_pick": "The equilibrium is not worked out for a host who may open your door. Turn that off.",
    "reshuffle": "The equilibrium is not worked out with a reshuffle. Turn it off.",
    "table": "The equilibrium is not worked out for a table. Leave it out.",
}

# The player's strategy, by the move.
PICK_A_DOOR = {
    "stay": "Pick door {pick}, then stay.",
    "switch": "Pick door {pick}, then switch evenly among the other shut doors.",
    "likeliest": "Pick door {pick}, then move to door {door}, or anywhere if it is open.",
    "any": "Pick door {pick}, then take any shut door at random, the pick included.",
}
PICK_AT_RANDOM = {
    "stay": "Pick evenly at random, then stay.",
    "switch": "Pick evenly at random, then switch evenly among the other shut doors.",
}

# The host's strategy.
HIDE_THE_CAR = "Hide the car with the chances shown."
NEVER_OFFER = "Never offer a switch."
OPEN_EVENLY = "Choose evenly among the doors that can be opened."
OPEN_LEAST_TELLINGLY = "Open doors as the maximum-entropy host does."

# Other equilibria.
HOST_MAY_OFFER_IF_RIGHT = "The host does as well by offering a switch only when the pick hides the car."
HOST_MAY_HIDE_UNEVENLY = "The host can hide the car unevenly among the other doors, if he changes his opening to match."
HOST_MAY_FAVOUR_A_DOOR = "The host must hide the car evenly, but can favour one door a little when he opens."
HOST_IS_FREE_IF_RIGHT = "The host may do anything when the pick hides the car, since it never does."
HOST_MAY_SHIFT = "The host can shift his choice of doors a little without changing the player's best move."
PLAYER_IS_FREE_IF_LIKELIEST_OPENS = "The player may do anything when the likeliest door is opened."
PLAYER_IS_FREE_AFTER_UNUSED_DOORS = "The player may do anything after doors that this host never opens."
PLAYER_DOES_AS_WELL = {
    "stay": "The player does as well to pick door {pick} and stay, or to mix the two in any proportion.",
    "switch": (
        "The player does as well to pick door {pick} and switch evenly among the other shut doors, "
        "or to mix the two in any proportion."
    ),
    "likeliest": (
        "The player does as well to pick door {pick} and move to door {door}, or anywhere if it is open, "
        "or to mix the two in any proportion."
    ),
}
