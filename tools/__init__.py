"""What makes the samples and the test data. None of it is installed with the package."""
