"""The pages of the Rules tab on which kinds, resources, enterprises, operations and technologies are edited."""
