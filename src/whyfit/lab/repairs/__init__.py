"""Run the repair search on mutants, to learn which edits are worth trying first."""
