"""The compiled loop that runs the recorded trees."""
