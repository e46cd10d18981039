printf '0301 Road, 0301-0302 Road\n0302 Road\n0302-0303 Road\n0404 Clear\n' >m.hexmap
