"""An HTTP/1.1 client that reads what a browser reads. aiohttp and libcurl both refuse some of that."""
