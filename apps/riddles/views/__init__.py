"""The game's pages and its editors'. Each serves the whole site or one domain."""
