"""TrustGym in other libraries' training loops. Each module imports its library only when that is needed."""
