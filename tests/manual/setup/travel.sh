sed 's/^spacing: .*/spacing: 6mi/' examples/aldermoor.hexmap >wide.hexmap
