"""Static analysis: walk, parse, gather facts per file, link them into sites, and judge the sites."""
