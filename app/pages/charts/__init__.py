"""Chart geometry, and the charts that pages share. Each has a title that states its finding."""
