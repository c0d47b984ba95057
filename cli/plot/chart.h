// A picture of quantities over time, saved as SVG: one panel for each, on a shared time axis.
#ifndef CLI_PLOT_CHART_H
#define CLI_PLOT_CHART_H

#include <stdbool.h>
#include <stddef.h>

#define CHART_SAMPLES 2048
#define CHART_PANELS 2

// Names and titles are written as they are, so they hold no markup.
typedef struct chart_panel {
    const char *name;
    const char *level_name; // of a dashed line across the panel, or null
    double level;
    double values[CHART_SAMPLES]; // evenly spaced, from time 0 to `duration`
} chart_panel;

typedef struct chart {
    char title[160];
    char note[200];
    double duration;
    const char *unit; // of `duration`; null for seconds
    chart_panel panels[CHART_PANELS];
} chart;

// False, with errno set, if the file cannot be written.
bool chart_save(const chart *picture, const char *path);

#endif
