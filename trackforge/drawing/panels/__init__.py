"""The print beside the road: the title block, the plates of tables, and corners' signs."""
