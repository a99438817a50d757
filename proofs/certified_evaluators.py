"""By its name, this file declares every evaluator under this folder `certified`."""
