// Finds which of the host's surfaces a projectile lies against, by short casts towards them.
#include "world/host/hits.h"

// A probe that starts too near a surface is made again from further back. False once none is left.
static bool escapes_with_probe(arc_host_search *host, const arc_particle *particle) {
    const dvec way = dv_sub(dv_widen(host->cast.to), particle->position);
    if (!arc_try_next_escape(&host->escape, &host->planes, host->rules->forces.pull, way,
                             host->skin)) {
        return false;
    }
    host->cast.from = arc_narrow_for_host(dv_add(particle->position, host->escape.shift));
    return true;
}

bool arc_host_probe(arc_host_search *host, const arc_scene *scene, const arc_particle *particle,
                    const arc_sweep *probe, arc_manifold *manifold, const arc_host_hit **answer) {
    host->skin = arc_host_skin(probe->magnitude, host->stated_skin);
    bool found = true;
    if (host->stage == ARC_HOST_PROBES) {
        const arc_host_hit *hit = *answer;
        *answer = NULL;
        found = hit->key && hit->key != probe->ignore && probe->layers >> hit->layer & 1;
        if (found &&
            arc_is_blind_overlap(hit->fraction, hit->normal, arc_way_of_cast(&host->cast))) {
            arc_thicken_skin(host);
            if (escapes_with_probe(host, particle)) {
                return false;
            }
            host->cast.from = arc_narrow_for_host(particle->position);
        }
        host->stage = ARC_HOST_IDLE;
        if (found) {
            const dvec normal = arc_normal_of_hit(&host->cast, hit);
            arc_remember_plane(
                &host->planes,
                (arc_host_plane){
                    dv_add_scaled(arc_point_of_hit(&host->cast, hit), normal, host->skin), normal});
        }
    }
    arc_add_host_supports(&host->planes, particle, probe, host->skin, manifold);
    const dvec way = found && probe->layers ? arc_next_host_probe(&host->planes, host->rules, scene,
                                                                  particle, manifold, host->skin)
                                            : dv_zero();
    if (dv_is_zero(way)) {
        return true;
    }
    host->stage = ARC_HOST_PROBES;
    host->escape = (arc_host_escape){0};
    host->passed = 0;
    host->cast = (arc_segment){arc_narrow_for_host(particle->position),
                               arc_narrow_for_host(dv_add(particle->position, way)),
                               host->cast.radius, probe->layers};
    return false;
}
