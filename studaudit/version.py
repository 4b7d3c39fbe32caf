__version__ = "0.1.0"
SCHEMA_VERSION = 1  # of the Parquet tables and the JSON
