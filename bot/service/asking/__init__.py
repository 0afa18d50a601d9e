"""Rules for asking somebody, which serve challenges and offers alike."""
