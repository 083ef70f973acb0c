"""What players build: models anywhere on the table, and the structures on the plate."""
