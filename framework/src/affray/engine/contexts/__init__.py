"""What a step can read and do, and the three ways of running one: silent, narrating and interactive."""
