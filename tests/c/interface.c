// The C interface as its users call it. `make test-c` builds and runs this.

#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <outflank.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == OUTFLANK_STATUS_OK)
#define FAILS(call, status, cause) \
    CHECK((call) == OUTFLANK_STATUS_##status && strstr(outflank_last_error(), cause))

static OutflankEngine *engine;

static void check(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, text, outflank_last_error());
        exit(1);
    }
}

static OutflankPosition *position_of(const char *source, const char *rules) {
    OutflankPosition *position;
    OK(outflank_position_new(source, rules, &position));
    return position;
}

static OutflankState state_of(const OutflankPosition *position) {
    OutflankState state;
    OK(outflank_position_state(position, &state));
    return state;
}

static OutflankReport *searched(const char *source, const char *rules, OutflankRequest request) {
    OutflankPosition *position = position_of(source, rules);
    OutflankReport *report;
    OK(outflank_engine_search(engine, position, &request, &report));
    outflank_position_free(position);
    return report;
}

static void the_engine_solves(void) {
    OutflankReport *report = searched("", "4x4", (OutflankRequest){.goal = OUTFLANK_GOAL_SOLVE, .lines = 99});
    const OutflankLine *best = report->lines;
    CHECK(report->line_count == 4 && best->score == -10 && best->basis == OUTFLANK_BASIS_EXACT);
    OutflankPosition *end = position_of("", "4x4");
    for (size_t ply = 0; ply < best->move_count; ply++) OK(outflank_position_play(end, best->moves[ply].name));
    OutflankState state = state_of(end);
    CHECK(state.is_over && state.final_score == (state.is_black_to_move ? -10 : 10));
    outflank_report_free(report);

    double score;
    OK(outflank_engine_evaluate(engine, end, &score));
    report = searched(state.board, "4x4", (OutflankRequest){0});
    CHECK(score == state.final_score && report->lines->score == score && report->lines->move_count == 0);
    outflank_report_free(report);
    outflank_position_free(end);
}

static void positions_list_and_play_their_moves(void) {
    OutflankPosition *start = position_of("", NULL), *copy, *tiger = position_of("tiger", NULL);
    OutflankMove moves[3] = {[2] = {.name = "kept"}};
    size_t count;
    OK(outflank_position_legal_moves(start, NULL, 0, &count));
    CHECK(count == 4);
    OK(outflank_position_legal_moves(start, moves, 2, &count));
    CHECK(count == 4 && !strcmp(moves[0].name, "d3") && moves[0].column == 3 && moves[0].row == 2);
    CHECK(!strcmp(moves[2].name, "kept"));

    OK(outflank_position_copy(start, &copy));
    FAILS(outflank_position_play(copy, "f5 a1"), BAD_MOVE, "a1");
    OK(outflank_position_play(copy, "f5d6c3d3c4"));
    OutflankState state = state_of(copy), named = state_of(tiger);
    CHECK(!strcmp(state.board, named.board) && state_of(start).empties == 60);
    CHECK(state.black_discs == 6 && state.white_discs == 3 && !state.is_black_to_move);

    OutflankPosition *blocked = position_of("d3c3b3b2f5a3a1c1", NULL), *large = position_of("", "10x10,holes=a1");
    OK(outflank_position_legal_moves(blocked, moves, 3, &count));
    CHECK(count == 1 && !strcmp(moves[0].name, "pass") && moves[0].row == -1);
    state = state_of(large);
    CHECK(state.width == 10 && strlen(state.board) == 102 && state.board[0] == '#');

    OutflankPosition *all[] = {start, copy, tiger, blocked, large, NULL};
    for (size_t index = 0; index < 6; index++) outflank_position_free(all[index]);
}

static void limits_and_options_apply(void) {
    OutflankReport *report = searched("", "6x6", (OutflankRequest){.depth = 3});
    CHECK(report->lines->depth == 3 && report->lines->basis == OUTFLANK_BASIS_ESTIMATE);
    outflank_report_free(report);
    OutflankRequest endless[] = {{.nodes = 2000}, {.seconds = 0.01}, {.clock_seconds = 0.05}, {.increment_seconds = 0.01}};
    for (size_t index = 0; index < 4; index++) outflank_report_free(searched("", "6x6", endless[index]));
    for (int own_book = 0; own_book < 2; own_book++) {
        OK(outflank_engine_set(engine, "OwnBook", own_book ? "true" : "false"));
        report = searched("f5", NULL, (OutflankRequest){.goal = OUTFLANK_GOAL_PLAY, .depth = 1});
        CHECK((report->lines->basis == OUTFLANK_BASIS_BOOK) == own_book);
        outflank_report_free(report);
    }
}

static bool ends_at_the_third(const OutflankReport *report, void *calls) {
    CHECK(report->line_count == 1 && report->lines->move_count > 0);
    FAILS(outflank_engine_new_game(engine), BUSY, "another call");
    return ++*(int *)calls == 3;
}

static void *give(void *stop) {
    OK(outflank_stop_signal(stop));
    return NULL;
}

static bool has_a_thread_stop_it(const OutflankReport *report, void *stop) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, give, stop) && !pthread_join(thread, NULL));
    return report == NULL;
}

static void a_search_without_limits_can_be_ended(void) {
    OutflankStop *stop;
    int calls = 0;
    OK(outflank_stop_new(&stop));
    OutflankRequest request = {.stop = stop, .progress = ends_at_the_third, .context = &calls};
    outflank_report_free(searched("", NULL, request));
    CHECK(calls == 3);

    OutflankReport *report = searched("", "6x6", (OutflankRequest){.stop = stop, .depth = 9});
    CHECK(report->lines->depth == 9);
    outflank_report_free(report);
    request = (OutflankRequest){.stop = stop, .progress = has_a_thread_stop_it, .context = stop};
    report = searched("", NULL, request);
    CHECK(report->lines->move_count > 0);
    outflank_report_free(report);
    outflank_stop_free(stop);
}

static void bad_input_names_its_cause(void) {
    OutflankPosition *start = position_of("", NULL), *position = start;
    OutflankReport *report;
    FAILS(outflank_position_new("XO- X", NULL, &position), BAD_POSITION, "");
    CHECK(position == NULL);
    FAILS(outflank_position_new("f5a1", NULL, &position), BAD_POSITION, "a1");
    FAILS(outflank_position_new("", "chess", &position), BAD_RULES, "chess");
    FAILS(outflank_position_new("\xff", NULL, &position), BAD_VALUE, "UTF-8");
    FAILS(outflank_engine_set(engine, "Colour", "red"), UNKNOWN_OPTION, "Colour");
    FAILS(outflank_engine_set(engine, "Level", "21"), BAD_VALUE, "1 to 20");
    FAILS(outflank_engine_set(engine, "BookFile", "missing.book"), BAD_FILE, "missing.book");
    FAILS(outflank_engine_search(engine, start, &(OutflankRequest){.goal = 9}, &report), BAD_VALUE, "goal");
    FAILS(outflank_engine_search(engine, start, &(OutflankRequest){.seconds = NAN}, &report), BAD_VALUE, "seconds");
    FAILS(outflank_engine_search(engine, start, &(OutflankRequest){.clock_seconds = -1}, &report), BAD_VALUE, "clock");
    OK(outflank_engine_set(engine, "EvalFile", "data/6x6.weights"));
    FAILS(outflank_engine_search(engine, start, &(OutflankRequest){0}, &report), BAD_FILE, "6x6");
    OK(outflank_engine_set(engine, "EvalFile", ""));
    outflank_position_free(start);
}

static void every_null_pointer_is_named(void) {
    OutflankPosition *start = position_of("", NULL), *position;
    OutflankRequest request = {.depth = 1};
    OutflankReport *report;
    OutflankState state;
    OutflankMove move;
    size_t count;
    double score;
    FAILS(outflank_position_new(NULL, NULL, &position), NULL_POINTER, "source");
    FAILS(outflank_position_new("", NULL, NULL), NULL_POINTER, "made");
    FAILS(outflank_position_copy(NULL, &position), NULL_POINTER, "position");
    FAILS(outflank_position_copy(start, NULL), NULL_POINTER, "made");
    FAILS(outflank_position_play(NULL, "f5"), NULL_POINTER, "position");
    FAILS(outflank_position_play(start, NULL), NULL_POINTER, "moves");
    FAILS(outflank_position_state(NULL, &state), NULL_POINTER, "position");
    FAILS(outflank_position_state(start, NULL), NULL_POINTER, "state");
    FAILS(outflank_position_legal_moves(NULL, &move, 1, &count), NULL_POINTER, "position");
    FAILS(outflank_position_legal_moves(start, NULL, 1, &count), NULL_POINTER, "moves");
    FAILS(outflank_position_legal_moves(start, &move, 1, NULL), NULL_POINTER, "count");
    FAILS(outflank_engine_new(NULL), NULL_POINTER, "made");
    FAILS(outflank_engine_set(NULL, "Hash", "1"), NULL_POINTER, "engine");
    FAILS(outflank_engine_set(engine, NULL, "1"), NULL_POINTER, "name");
    FAILS(outflank_engine_set(engine, "Hash", NULL), NULL_POINTER, "value");
    FAILS(outflank_engine_new_game(NULL), NULL_POINTER, "engine");
    FAILS(outflank_engine_evaluate(engine, NULL, &score), NULL_POINTER, "position");
    FAILS(outflank_engine_evaluate(NULL, start, &score), NULL_POINTER, "engine");
    FAILS(outflank_engine_evaluate(engine, start, NULL), NULL_POINTER, "score");
    FAILS(outflank_engine_search(NULL, start, &request, &report), NULL_POINTER, "engine");
    FAILS(outflank_engine_search(engine, NULL, &request, &report), NULL_POINTER, "position");
    FAILS(outflank_engine_search(engine, start, NULL, &report), NULL_POINTER, "request");
    FAILS(outflank_engine_search(engine, start, &request, NULL), NULL_POINTER, "made");
    FAILS(outflank_stop_new(NULL), NULL_POINTER, "made");
    FAILS(outflank_stop_signal(NULL), NULL_POINTER, "stop");
    outflank_engine_free(NULL);
    outflank_report_free(NULL);
    outflank_stop_free(NULL);
    outflank_position_free(start);
}

static void too_little_memory_is_an_error(void) {
#ifdef __linux__
    struct rlimit limit = {.rlim_cur = (rlim_t)64 << 30, .rlim_max = (rlim_t)64 << 30};
    CHECK(!setrlimit(RLIMIT_AS, &limit));
    FAILS(outflank_engine_set(engine, "Hash", "1000000"), BAD_VALUE, "1000000 MB");
#endif
}

int main(void) {
    CHECK(strchr(outflank_version(), '.') && !*outflank_last_error());
    OK(outflank_engine_new(&engine));
    OK(outflank_engine_set(engine, "Hash", "1"));
    bad_input_names_its_cause();
    every_null_pointer_is_named();
    too_little_memory_is_an_error();
    positions_list_and_play_their_moves();
    the_engine_solves();
    limits_and_options_apply();
    a_search_without_limits_can_be_ended();
    OK(outflank_engine_set(engine, "Threads", "2"));
    OK(outflank_engine_new_game(engine));
    the_engine_solves();
    outflank_engine_free(engine);
    return 0;
}
