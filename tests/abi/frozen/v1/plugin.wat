;; plugin.c in WebAssembly text, with the sizes and offsets of version 1 written out.
(module
  (memory (export "memory") 1)
  (data (i32.const 16) "title = 'Toll'\nextends = 'pf2e'\nscale = 10\00")

  (func (export "hexgis_rule_version") (result i32) (i32.const 0x10000))
  (func (export "hexgis_rule_manifest") (result i32) (i32.const 16))

  (func $last (param $items i32) (param $count i32) (param $size i32) (result i32)
    (i32.add (local.get $items) (i32.mul (i32.sub (local.get $count) (i32.const 1)) (local.get $size))))

  ;; A number of an array's last item, or 0 if it has none.
  (func $of_last (param $items i32) (param $count i32) (param $size i32) (param $offset i32) (result f64)
    (if (result f64) (local.get $count)
      (then (f64.load (i32.add (call $last (local.get $items) (local.get $count) (local.get $size)) (local.get $offset))))
      (else (f64.const 0))))

  (func (export "hexgis_rule_open")
    (param $context i32) (param $rules i32) (param $rules_length i32) (param $walls i32) (param $wall_count i32)
    (param $ground i32) (param $ground_count i32) (param $tokens i32) (param $token_count i32) (param $state i32)
    (result i32)
    (f64.store (i32.const 8)
      (f64.add (call $of_last (local.get $walls) (local.get $wall_count) (i32.const 64) (i32.const 32))
        (f64.add (call $of_last (local.get $ground) (local.get $ground_count) (i32.const 32) (i32.const 8))
          (call $of_last (local.get $tokens) (local.get $token_count) (i32.const 104) (i32.const 56)))))
    (i32.store (local.get $state) (i32.const 8))
    (i32.const 0))

  (func (export "hexgis_rule_close") (param $state i32))

  (func (export "hexgis_rule_snap")
    (param $state i32) (param $context i32) (param $request i32) (param $point i32) (param $answer i32) (result i32)
    (if (i32.eqz (i32.load offset=4 (local.get $request)))
      (then (f64.store (local.get $answer) (f64.load (local.get $point)))))
    (i32.const 0))

  (func (export "hexgis_rule_step_cost")
    (param $state i32) (param $context i32) (param $step i32) (param $answer i32) (result i32)
    (if (i32.gt_s (i32.load offset=16 (local.get $step)) (i32.load offset=8 (local.get $step)))
      (then
        (f64.store (local.get $answer)
          (f64.add (f64.load (local.get $answer))
            (f64.mul (f64.load (local.get $state)) (f64.load offset=72 (local.get $step)))))))
    (i32.const 0))

  (func (export "hexgis_rule_measure")
    (param $state i32) (param $context i32) (param $mover i32) (param $waypoints i32) (param $waypoint_count i32)
    (param $steps i32) (param $step_count i32) (param $legs i32) (result i32)
    (if (i32.or (i32.lt_u (local.get $waypoint_count) (i32.const 2)) (i32.eqz (local.get $step_count)))
      (then (return (i32.const 0))))
    (f64.store (call $last (local.get $legs) (i32.sub (local.get $waypoint_count) (i32.const 1)) (i32.const 56))
      (f64.add (call $of_last (local.get $waypoints) (local.get $waypoint_count) (i32.const 64) (i32.const 32))
        (call $of_last (local.get $steps) (local.get $step_count) (i32.const 56) (i32.const 16))))
    (i32.const 0))

  (func (export "hexgis_rule_area")
    (param $state i32) (param $context i32) (param $area i32) (param $cells i32) (param $capacity i32) (param $count i32)
    (result i32)
    (local $cell i32)
    (i32.store (local.get $count) (i32.add (i32.load (local.get $count)) (i32.const 1)))
    (if (i32.gt_u (i32.load (local.get $count)) (local.get $capacity)) (then (return (i32.const 2))))
    (local.set $cell (call $last (local.get $cells) (i32.load (local.get $count)) (i32.const 8)))
    (i32.store (local.get $cell)
      (i32.trunc_f64_s (f64.div (f64.load offset=24 (local.get $area)) (f64.load offset=8 (local.get $context)))))
    (i32.store offset=4 (local.get $cell) (i32.const 99))
    (i32.const 0)))
