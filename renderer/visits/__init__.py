"""Taking a page to the screen that a visit asks for: its route, its story and its steps."""
