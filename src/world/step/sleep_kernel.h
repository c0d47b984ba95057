// The kernel behind sleep.c, compiled for each instruction set.

static void ARC_LANED(wake_block)(const arc_wake_map *map, arc_block *block, float radius,
                                  uint32_t dimensions) {
    for (uint32_t i = 0; i < ARC_BLOCK_SIZE; i += ARC_LANES) {
        if (!(block->asleep.words[i / 32] >> i % 32 & ARC_ALL_LANES)) {
            continue;
        }
        wide_segment point;
        ARC_EACH_AXIS (axis, 3) {
            point.middle[axis] =
                axis < dimensions ? vf_load(&block->columns[axis][i]) : vf_splat(0);
            point.half[axis] = vf_splat(0);
        }
        point.pad = vf_splat(radius);
        ARC_LANED(pad_for_unbounded)(&point, 3);
        uint32_t near = 0;
        for (uint32_t n = 0; n < map->proxy_count; n++) {
            near |= ARC_LANED(nears_proxy)(&point, &map->proxies[n], 3);
        }
        if (map->has_cells) {
            uint32_t buckets[ARC_LANES];
            vi_store(buckets, ARC_LANED(bucket_at)(&map->cells, point.middle, 3));
            near |= ARC_LANED(bits_at)(map->bits, buckets);
        }
        block->asleep.words[i / 32] &= ~(near << i % 32);
    }
}
