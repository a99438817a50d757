"""What is true beyond the paper. None of its claims rests on these."""
