cp "$EXAMPLE_WASM" gale.wasm
