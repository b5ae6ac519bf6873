// Prints the exact score of a board, in discs for the side to move. docs/c.md tells how to build it.

#include <outflank.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "usage: solve BOARD [RULES]\n");
        return 2;
    }
    OutflankPosition *position = NULL;
    OutflankEngine *engine = NULL;
    OutflankReport *report = NULL;
    OutflankRequest request = {.goal = OUTFLANK_GOAL_SOLVE};

    bool failed = outflank_position_new(argv[1], argc == 3 ? argv[2] : NULL, &position) ||
                  outflank_engine_new(&engine) ||
                  outflank_engine_search(engine, position, &request, &report);
    if (failed) {
        fprintf(stderr, "error: %s\n", outflank_last_error());
    } else {
        printf("%g\n", report->lines[0].score);
    }

    outflank_report_free(report);
    outflank_engine_free(engine);
    outflank_position_free(position);
    return failed;
}
