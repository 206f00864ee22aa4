"""What the pages of a class show, made ready for their templates."""
