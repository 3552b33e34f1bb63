"""Fetching one address: a fetcher for each scheme, and their table."""

# By scheme, the class that implements `protocol.Fetcher`. Each is imported when its first address is fetched.
FETCHERS = {
    "http": "rpavouk.fetch.http.fetcher:HttpFetcher",
    "https": "rpavouk.fetch.http.fetcher:HttpFetcher",
    "ftp": "rpavouk.fetch.ftp:FtpFetcher",
    "file": "rpavouk.fetch.file:FileFetcher",
}
