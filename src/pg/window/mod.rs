//! The window function API.
