"""Beyond the paper: the best values of its constants, and the leading constants of the spectrum."""
