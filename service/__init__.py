"""What users do, one module each."""
