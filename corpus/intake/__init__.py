"""From a user's files to bundles in memory."""
