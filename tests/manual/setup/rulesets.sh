block toml >tuesday.toml
