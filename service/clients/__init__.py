"""What a designer knows of all their clients: the list, and the notice that packs are ready."""
