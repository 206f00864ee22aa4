from app.cli import monty

if __name__ == "__main__":
    monty(prog_name="monty")
