"""From a query to a view. `answers` has each query's answer."""
