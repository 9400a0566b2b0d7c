"""Turn what families have into plain copies. Only their own process imports these modules."""
