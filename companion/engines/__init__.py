"""The models: fetching and converting them, and running each in a supervised worker process."""
