"""The camera as a device of the box. The pictures themselves are for `sight`, in its process."""
