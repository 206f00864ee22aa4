"""Tables, migrations, the one writer and change notices."""
