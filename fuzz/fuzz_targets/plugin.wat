;; Nothing is named, since a section of names would follow the data, which the target finds at the end.
(module
  (memory (export "memory") 1)
  ;; Writes the bytes of a room over an answer, and gives its status.
  (func (param i32 i32) (result i32)
    (memory.copy
      (i32.add (local.get 1) (i32.load8_u offset=1 (local.get 0)))
      (i32.add (local.get 0) (i32.const 3))
      (i32.load8_u offset=2 (local.get 0)))
    (i32.load8_u (local.get 0)))
  (func (export "hexgis_rule_version") (result i32) (i32.const 0x10000))
  (func (export "hexgis_rule_manifest") (result i32) (i32.const 256))
  (func (export "hexgis_rule_snap") (param i32 i32 i32 i32 i32) (result i32)
    (call 0 (i32.const 512) (local.get 4)))
  (func (export "hexgis_rule_step_cost") (param i32 i32 i32 i32) (result i32)
    (call 0 (i32.const 768) (local.get 3)))
  (func (export "hexgis_rule_measure") (param i32 i32 i32 i32 i32 i32 i32 i32) (result i32)
    (call 0 (i32.const 1024) (local.get 7)))
  (func (export "hexgis_rule_area") (param i32 i32 i32 i32 i32 i32) (result i32)
    (i32.store (local.get 5) (i32.load8_s (i32.const 1283)))
    (call 0 (i32.const 1280) (local.get 3)))
  (data (i32.const 256) "ROOMS"))
