// A collider that changes during a build is left out of it, and stays unsettled.
#include "collision/broad_phase/grid_build.h"

#include "base/check.h"
#include "collision/broad_phase/grid_stamp.h"
#include "collision/broad_phase/mesh_bvh.h"

// The cells that one patch may cover. Only a cliff has so many more than its area suggests.
#define MOST_PATCH_CELLS 0x1p18

// More links than this do not stay in the cache, so each list is worth laying out in a row.
#define CACHED_LINKS 0x4000u

#define MOST_PATCH_SPAN 64
#define BUCKETS_AT_ONCE 4096u
#define COST_OF_LINK 8.0
#define COST_OF_SLOT 3.0
#define COST_OF_BUCKET 1.5 // as fresh memory
#define COST_OF_HEIGHT 3.0
#define COST_OF_CEILING_HEIGHT 1.0

static double most_part_proxies(const arc_grid_request *request, const arc_scene *scene) {
    return arc_max(arc_grid_budget(request, scene) / 8, 1024);
}

double arc_grid_build_cost(const arc_grid_request *request, const arc_scene *scene) {
    const double parts = arc_min((double)scene->part_count, most_part_proxies(request, scene));
    return arc_max(parts, scene->body_count) * ARC_COST_OF_PROXY;
}

void arc_grid_build_begin(arc_grid_builder *builder, arc_scene *scene,
                          const arc_grid_request *request) {
    arc_grid *grid = &builder->grid;
    grid->extent = (arc_grid_extent){.bounds = ARC_EMPTY_AABB};
    grid->proxy_count = grid->undo_count = grid->fresh_undo_count = grid->fat_count = 0;
    grid->unshared_links = grid->ceiling_count = 0;
    builder->phase = ARC_BUILD_FIELDS;
    builder->item = builder->part = 0;
    builder->request = *request;
    builder->cost = 0;
    arc_summary_clear(&builder->summary);

    // A node has about five children, and the subtrees up to a size have about a third of it.
    const double most = most_part_proxies(request, scene);
    const double nodes = (double)scene->part_count / 5;
    const double size = nodes <= most ? 1 : arc_min(3 * nodes / most, ARC_MAX_PARTS);
    builder->largest_subtree = (double)scene->part_count <= most ? 0 : (uint32_t)size;
    builder->most_parts = (uint32_t)(4 * most);
    for (uint32_t i = 0; i < scene->unsettled.count; i++) {
        scene->bodies[scene->unsettled.slots[i]].dirty &= (uint8_t)~ARC_DIRTY_SINCE_BUILD;
    }
}

static bool is_settling(const arc_body *body) {
    return body->id && !body->moving && !(body->dirty & ARC_DIRTY_SINCE_BUILD);
}

// Floats must be able to tell its cells apart.
static bool is_level_heightfield(const arc_body *body) {
    const arc_stored_geometry *field = body->geometry;
    return field && field->heights && !body->rotated &&
           arc_min(field->cell_width, field->cell_depth) >
               arc_body_magnitude(body) * 0x1p-20 + 1e-15;
}

static arc_status append_proxy(arc_grid_builder *builder, const arc_scene *scene,
                               const arc_proxy *proxy, bool counts) {
    arc_grid *grid = &builder->grid;
    ARC_TRY(arc_grid_reserve_proxies(grid, &scene->allocator, grid->proxy_count + 1));
    const uint32_t number = grid->proxy_count++;
    grid->proxies[number] = *proxy;
    grid->proxies[number].in_cells = counts && !proxy->is_plane;
    arc_grid_copy_sphere(grid, number);
    if (grid->proxies[number].in_cells) {
        arc_summary_add(&builder->summary, grid, scene, number);
    }
    builder->cost += ARC_COST_OF_PROXY / 3;
    return ARC_OK;
}

static arc_status list_heightfield(arc_grid_builder *builder, const arc_scene *scene) {
    const arc_body *body = &scene->bodies[builder->item++];
    if (!is_settling(body) || !is_level_heightfield(body)) {
        return ARC_OK;
    }
    arc_proxy proxy;
    arc_proxy_of_body(body, scene->dimensions, &proxy);
    return append_proxy(builder, scene, &proxy, true);
}

// Lists the children of the next node that is too large for one proxy, unless they are too.
static arc_status list_mesh_node(arc_grid_builder *builder, const arc_scene *scene,
                                 const arc_body *body) {
    const uint32_t *sizes = body->geometry->subtree_sizes;
    const uint32_t node = builder->part;
    const bool opens = sizes[node] > builder->largest_subtree;
    builder->part += opens ? 1 : sizes[node];
    for (uint32_t i = 0; opens && i < ARC_NODE_WIDTH; i++) {
        const uint32_t child = body->geometry->nodes[node].children[i];
        if (child != ARC_NO_NODE &&
            (child >= ARC_PART_CHILD || sizes[child] <= builder->largest_subtree)) {
            arc_proxy proxy;
            arc_proxy_of_child(body, node, i, &proxy);
            ARC_TRY(append_proxy(builder, scene, &proxy, true));
        }
    }
    return ARC_OK;
}

static bool has_few_tiles(const arc_grid_builder *builder, const arc_body *body) {
    uint32_t room = builder->most_parts - builder->grid.proxy_count;
    for (uint32_t word = 0; word < arc_tile_words(body->geometry); word++) {
        for (uint32_t bits = body->tiles[word]; bits; bits &= bits - 1) {
            if (room-- == 0) {
                return false;
            }
        }
    }
    return builder->grid.proxy_count <= builder->most_parts;
}

static arc_status list_tile_word(arc_grid_builder *builder, const arc_scene *scene,
                                 const arc_body *body) {
    const uint32_t word = builder->part++;
    for (uint32_t bits = body->tiles[word]; bits; bits &= bits - 1) {
        const uint32_t part = word * 32 + arc_lowest_bit(bits);
        arc_primitive tile;
        arc_proxy proxy;
        arc_geometry_primitive(body->geometry, body->tiles, part, &tile);
        arc_proxy_of_tile(body, part, &tile, &proxy);
        ARC_TRY(append_proxy(builder, scene, &proxy, true));
    }
    return ARC_OK;
}

// A still geometry gets proxies here, for its parts or else for the whole of it.
static arc_status list_parts(arc_grid_builder *builder, const arc_scene *scene) {
    const arc_body *body = &scene->bodies[builder->item];
    if (is_settling(body) && arc_has_parts(body) && !is_level_heightfield(body)) {
        const arc_stored_geometry *geometry = body->geometry;
        const bool splits =
            builder->part > 0 ||
            (geometry->nodes && geometry->subtree_sizes[0] > builder->largest_subtree) ||
            (body->tiles && has_few_tiles(builder, body));
        if (!splits) {
            arc_proxy proxy;
            arc_proxy_of_body(body, scene->dimensions, &proxy);
            ARC_TRY(append_proxy(builder, scene, &proxy, true));
        } else if (builder->part <
                   (body->tiles ? arc_tile_words(geometry) : geometry->subtree_sizes[0])) {
            return body->tiles ? list_tile_word(builder, scene, body)
                               : list_mesh_node(builder, scene, body);
        }
    }
    builder->item++;
    builder->part = 0;
    return ARC_OK;
}

// Those that move size the cells, but are stamped by each refresh.
static arc_status list_body(arc_grid_builder *builder, const arc_scene *scene) {
    const arc_body *body = &scene->bodies[builder->item++];
    arc_proxy proxy;
    arc_proxy_of_body(body, scene->dimensions, &proxy);
    ARC_TRY(
        append_proxy(builder, scene, &proxy, body->id && (body->moving || !arc_has_parts(body))));
    return ARC_OK;
}

static arc_status lay_out_tables(arc_grid_builder *builder, const arc_scene *scene) {
    arc_grid *grid = &builder->grid;
    const double cells = arc_grid_lay_out(grid, scene, &builder->request, &builder->summary);
    const uint32_t buckets = grid->cells.bucket_mask + 1;
    builder->item++;
    builder->cost += 20 * arc_min(grid->proxy_count, 4096);
    ARC_TRY(
        ARC_RESERVE(&scene->allocator, grid->links, grid->link_capacity, (uint64_t)(cells / 8)));
    ARC_TRY(ARC_RESERVE(&scene->allocator, grid->occupied, grid->occupied_capacity, buckets / 32));
    return ARC_RESERVE(&scene->allocator, grid->heads, grid->head_capacity,
                       buckets >> grid->run_bits);
}

// A row at a time.
static arc_status fit_ceilings(arc_grid_builder *builder, const arc_scene *scene) {
    arc_grid *grid = &builder->grid;
    arc_proxy *proxy = &grid->proxies[builder->item];
    const arc_body *body = &scene->bodies[proxy->slot];
    const arc_ceiling_layout layout = is_settling(body)
                                          ? arc_lay_out_ceilings(body->geometry, grid->travel)
                                          : (arc_ceiling_layout){0};
    if (builder->part >= layout.rows) {
        builder->item++;
        builder->part = 0;
        return ARC_OK;
    }
    if (builder->part == 0) {
        proxy->part = grid->ceiling_count;
        ARC_TRY(ARC_RESERVE(&scene->allocator, grid->ceilings, grid->ceiling_capacity,
                            grid->ceiling_count + (uint64_t)layout.columns * layout.rows));
    }
    arc_fit_ceilings(body->geometry, &layout, builder->part++,
                     grid->ceilings + grid->ceiling_count);
    grid->ceiling_count += layout.columns;
    const double width = layout.side + 2 * layout.border + 1;
    builder->cost += layout.columns * width * width * COST_OF_CEILING_HEIGHT;
    return ARC_OK;
}

static uint32_t next_buckets(const arc_grid_builder *builder) {
    const uint32_t left = builder->grid.cells.bucket_mask + 1 - builder->item;
    return left < BUCKETS_AT_ONCE ? left : BUCKETS_AT_ONCE;
}

static void pack_buckets(arc_grid_builder *builder) {
    const uint32_t count = next_buckets(builder);
    const uint32_t links = builder->grid.extent.links;
    arc_grid_pack_lists(&builder->grid, builder->item, count);
    builder->item += count;
    builder->cost += count / 8.0 + (builder->grid.extent.links - links) * COST_OF_LINK;
}

static void clear_buckets(arc_grid_builder *builder) {
    arc_grid *grid = &builder->grid;
    const uint32_t count = next_buckets(builder);
    arc_fill_bytes(grid->occupied + builder->item / 32, 0, count / 8);
    arc_fill_bytes(arc_head_of(grid, builder->item), 0xff,
                   (count >> grid->run_bits) * sizeof *grid->heads);
    builder->item += count;
    builder->cost += count * COST_OF_BUCKET;
}

// A heightfield is stamped a patch at a time, each a cell or two wide. Returns whether more follow.
static arc_status stamp_patch(arc_grid_builder *builder, const arc_scene *scene,
                              const arc_body *body, bool *more) {
    arc_grid *grid = &builder->grid;
    const arc_stored_geometry *field = body->geometry;
    const double cell =
        arc_max(field->cell_width, field->cell_depth) * (double)grid->cells.per_unit;
    const uint32_t span = (uint32_t)arc_clamp(1.5 / cell + 0.5, 1, MOST_PATCH_SPAN);
    const uint32_t across = (field->columns + span - 1) / span;
    arc_proxy patch;
    arc_proxy_of_patch(body, builder->part % across * span, builder->part / across * span, span,
                       &patch);
    builder->cost += (span + 1) * (span + 1) * COST_OF_HEIGHT;
    *more = ++builder->part / across * span < field->rows;
    return arc_cells_under_proxy(grid, &patch, 3) <= MOST_PATCH_CELLS
               ? arc_grid_stamp(grid, scene, &patch, builder->item, false)
               : ARC_FULL;
}

static arc_status stamp_settled(arc_grid_builder *builder, const arc_scene *scene) {
    arc_grid *grid = &builder->grid;
    const uint32_t number = builder->item;
    const arc_proxy *proxy = &grid->proxies[number];
    const arc_body *body = &scene->bodies[proxy->slot];
    const double work = grid->work;
    bool more = false;
    if (proxy->layer_bit && is_settling(body) &&
        (number < grid->first_body || !arc_has_parts(body))) {
        if (!proxy->in_cells) {
            ARC_TRY(arc_grid_add_unbounded(grid, scene, number));
        } else if (body->geometry && body->geometry->heights) {
            ARC_TRY(stamp_patch(builder, scene, body, &more));
        } else {
            ARC_TRY(arc_grid_stamp(grid, scene, proxy, number, false));
        }
        builder->cost += ARC_COST_OF_PROXY + (grid->work - work) * ARC_COST_OF_CELL;
    }
    builder->item += !more;
    builder->part = more ? builder->part : 0;
    return ARC_OK;
}

static uint32_t items_in_phase(const arc_grid_builder *builder, const arc_scene *scene) {
    if (builder->phase <= ARC_BUILD_BODIES) {
        return scene->slot_count;
    }
    if (builder->phase == ARC_BUILD_LAYOUT) {
        return 1;
    }
    if (builder->phase == ARC_BUILD_CEILINGS) {
        return ARC_SMALL_MODULE ? 0 : builder->grid.field_count;
    }
    return builder->phase == ARC_BUILD_STAMP ? builder->grid.proxy_count
                                             : builder->grid.cells.bucket_mask + 1;
}

static arc_status begin_next_phase(arc_grid_builder *builder, const arc_scene *scene) {
    arc_grid *grid = &builder->grid;
    builder->phase++;
    builder->item = 0;
    if (builder->phase == ARC_BUILD_PARTS) {
        grid->field_count = grid->proxy_count;
    } else if (builder->phase == ARC_BUILD_BODIES) {
        grid->first_body = grid->proxy_count;
        return arc_grid_reserve_proxies(grid, &scene->allocator,
                                        grid->first_body + scene->slot_count);
    } else if (builder->phase == ARC_BUILD_PACK) {
        const bool packs = !ARC_SMALL_MODULE && grid->extent.links > CACHED_LINKS &&
                           ARC_RESERVE(&scene->allocator, grid->links, grid->link_capacity,
                                       grid->extent.links + grid->unshared_links) == ARC_OK;
        builder->phase = packs ? ARC_BUILD_PACK : ARC_BUILD_DONE;
    }
    return ARC_OK;
}

static arc_status build_one_item(arc_grid_builder *builder, const arc_scene *scene) {
    builder->cost += COST_OF_SLOT;
    if (builder->item >= items_in_phase(builder, scene)) {
        return begin_next_phase(builder, scene);
    }
    switch (builder->phase) {
    case ARC_BUILD_FIELDS:
        return list_heightfield(builder, scene);
    case ARC_BUILD_PARTS:
        return list_parts(builder, scene);
    case ARC_BUILD_BODIES:
        return list_body(builder, scene);
    case ARC_BUILD_LAYOUT:
        return lay_out_tables(builder, scene);
    case ARC_BUILD_CEILINGS:
        return ARC_SMALL_MODULE ? ARC_OK : fit_ceilings(builder, scene);
    case ARC_BUILD_CLEAR:
        clear_buckets(builder);
        return ARC_OK;
    case ARC_BUILD_STAMP:
        return stamp_settled(builder, scene);
    default:
        if (!ARC_SMALL_MODULE) {
            pack_buckets(builder);
        }
        return ARC_OK;
    }
}

static void replace_grid(arc_grid_builder *builder, arc_scene *scene, arc_grid *grid) {
    const arc_grid old = *grid;
    *grid = builder->grid;
    builder->grid = old;
    grid->overwhelmed = false;
    grid->has_cells = builder->summary.ranked_count > 0 || builder->summary.still.terms[0] > 0;
    grid->seldom_entered = old.seldom_entered;
    grid->settled_extent = grid->extent;
    grid->revision = scene->revision - 1;
    grid->movers_at_build = builder->summary.movers;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->unsettled.count; i++) {
        arc_body *body = &scene->bodies[scene->unsettled.slots[i]];
        if (body->moving || body->dirty & ARC_DIRTY_SINCE_BUILD) {
            scene->unsettled.slots[kept++] = scene->unsettled.slots[i];
        } else {
            body->dirty &= (uint8_t)~(ARC_DIRTY_UNSETTLED | ARC_DIRTY_PROXY);
        }
    }
    scene->unsettled.count = kept;
}

arc_status arc_grid_build_some(arc_grid_builder *builder, arc_scene *scene, double quota,
                               arc_grid *grid) {
    arc_status status = ARC_OK;
    for (const double end = builder->cost + quota;
         status == ARC_OK && builder->phase != ARC_BUILD_DONE && builder->cost < end;) {
        status = build_one_item(builder, scene);
    }
    if (builder->phase == ARC_BUILD_DONE) {
        replace_grid(builder, scene, grid);
    }
    if (builder->phase == ARC_BUILD_DONE || status != ARC_OK) {
        builder->phase = ARC_BUILD_IDLE;
    }
    return status;
}
