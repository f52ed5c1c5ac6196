"""The pages on which a campaign is kept, and sheets and encounters are made."""
