"""The chapters, and what a learner has done."""
