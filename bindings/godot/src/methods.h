// The methods that are written by hand. In bindings/generate/src/godot, by_hand.ts and helpers.ts
// have their signatures and their documentation.
#ifndef GD_METHODS_H
#define GD_METHODS_H

#include "tables.h"

// dispatch.c
void gd_last_status(gd_call *call);
void gd_is_ok(gd_call *call);

// fields.c
void gd_get_field(gd_call *call);
void gd_set_field(gd_call *call);
void gd_to_2d(gd_call *call);
void gd_to_3d(gd_call *call);

// lists.c
void gd_copy(gd_call *call);
void gd_list_of(gd_call *call);
void gd_list_size(gd_call *call);
void gd_list_resize(gd_call *call);
void gd_list_append(gd_call *call);
void gd_list_at(gd_call *call);
void gd_list_put(gd_call *call);
void gd_list_remove_at(gd_call *call);
void gd_list_iter_init(gd_call *call);
void gd_list_iter_next(gd_call *call);

// handles.c
void gd_dispose(gd_call *call);
void gd_ask_disposed(gd_call *call);
void gd_scene_create(gd_call *call);
void gd_world_create(gd_call *call);
void gd_world_scene(gd_call *call);
void gd_pattern_load(gd_call *call);
void gd_dialogue_parse(gd_call *call);

// read_options.c
void gd_world_read_kind(gd_call *call);
void gd_world_read_emitter_options(gd_call *call);

// prediction.c
void gd_world_predict(gd_call *call);

// beams.c
void gd_world_move_beams(gd_call *call);
void gd_world_write_strokes(gd_call *call);

// air.c
void gd_air_for_bullet(gd_call *call);
void gd_air_for_ball(gd_call *call);

// areas.c
void gd_world_find_batch(gd_call *call);
void gd_world_clear_batch(gd_call *call);

// buffers.c
void gd_world_events(gd_call *call);
void gd_world_dropped_events(gd_call *call);
void gd_world_casts(gd_call *call);
void gd_world_write_instances(gd_call *call);
void gd_path_write_instances(gd_call *call);
void gd_text_animate(gd_call *call);
void gd_dialogue_animate(gd_call *call);

// mirror/methods.c
struct gd_mirror;
void gd_mirror_destroy(struct gd_mirror *mirror);
void gd_mirror_create(gd_call *call);
void gd_mirror_watch(gd_call *call);
void gd_mirror_sync(gd_call *call);
void gd_mirror_pick(gd_call *call);
void gd_mirror_unpick(gd_call *call);
void gd_mirror_set_material(gd_call *call);
void gd_mirror_refresh(gd_call *call);
void gd_mirror_jump(gd_call *call);
void gd_mirror_collider_of(gd_call *call);
void gd_mirror_find_collider(gd_call *call);
void gd_mirror_group_of(gd_call *call);
void gd_mirror_shape_of(gd_call *call);
void gd_mirror_set_reporting(gd_call *call);
void gd_mirror_was_removed(gd_call *call);

// mirror/world_calls.c
arc_status gd_world_step(gd_call *call, arc_world *world, double dt);
arc_status gd_world_begin(gd_call *call, arc_world *world, double dt, uint32_t flags);
arc_status gd_world_save(gd_call *call, const arc_world *world, void *bytes, uint32_t capacity,
                         uint32_t *size);
arc_status gd_world_save_changes(gd_call *call, const arc_world *world, void *bytes,
                                 uint32_t capacity, uint32_t *size);
arc_status gd_world_restore(gd_call *call, arc_world *world, const void *bytes, uint32_t size);
arc_status gd_world_remove(gd_call *call, arc_world *world, const arc_id *ids, uint32_t count);
arc_status gd_world_remove_alive(gd_call *call, arc_world *world, const arc_id *ids, uint32_t count,
                                 uint32_t *removed);

// painter/
struct gd_painter;
void gd_painter_destroy(struct gd_painter *painter);
void gd_painter_create(gd_call *call);
void gd_painter_set_look(gd_call *call);
void gd_painter_set_style(gd_call *call);
void gd_painter_paint(gd_call *call);
void gd_painter_newest(gd_call *call);
void gd_painter_last_id(gd_call *call);

#endif
