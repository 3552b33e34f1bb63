"""Crawling and building on a Dask cluster. The work is divided into shards, each an output folder of its own."""
