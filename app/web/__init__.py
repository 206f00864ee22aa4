"""What the JSON API and the pages share: services, guards, streams and downloads."""
