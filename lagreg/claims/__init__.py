"""Claims: their record, the ledger, verdicts, mutation and the runner."""
