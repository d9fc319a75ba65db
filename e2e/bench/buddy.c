/* The problems of bdd.ts for BuDDy. Prints the count of solutions and the seconds taken.
 * Usage: buddy queens|counter|accumulator SIZE NODES CACHE_ENTRIES */
#include <bdd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Each of these consumes one reference to its operands and returns a referenced result. */
static BDD apply(BDD f, int operator, BDD g) {
  BDD result = bdd_addref(bdd_apply(f, g, operator));
  bdd_delref(f);
  bdd_delref(g);
  return result;
}
static BDD and(BDD f, BDD g) { return apply(f, bddop_and, g); }
static BDD or(BDD f, BDD g) { return apply(f, bddop_or, g); }
static BDD xor(BDD f, BDD g) { return apply(f, bddop_xor, g); }

static BDD now(int bit) { return bdd_ithvar(2 * bit); }
static BDD becomes(int bit, BDD value) { return apply(bdd_ithvar(2 * bit + 1), bddop_biimp, value); }

static double queens(int size) {
  bdd_setvarnum(size * size);
  BDD board = bddtrue;
  for (int row = 0; row < size; row++) {
    BDD any = bddfalse;
    for (int column = 0; column < size; column++) any = or(any, bdd_ithvar(row * size + column));
    board = and(board, any);
  }
  for (int square = 0; square < size * size; square++) {
    BDD safe = bddtrue;
    for (int other = size * size - 1; other >= 0; other--) {
      int down = other / size - square / size, across = other % size - square % size;
      int attacks = down == 0 || across == 0 || abs(down) == abs(across);
      if (attacks && other != square) safe = and(safe, bdd_nithvar(other));
    }
    board = and(board, or(bdd_nithvar(square), safe));
  }
  return bdd_satcount(board);
}

static double reachable(int bits, BDD relation) {
  BDD current = bddtrue, reached = bddtrue;
  bddPair *next_to_current = bdd_newpair();
  for (int bit = bits - 1; bit >= 0; bit--) {
    current = and(current, now(bit));
    reached = and(reached, bdd_nithvar(2 * bit));
    bdd_setpair(next_to_current, 2 * bit + 1, 2 * bit);
  }
  for (BDD frontier = bdd_addref(reached); frontier != bddfalse;) {
    BDD successors = bdd_addref(bdd_relprod(frontier, relation, current));
    BDD image = bdd_addref(bdd_replace(successors, next_to_current));
    bdd_delref(successors);
    bdd_delref(frontier);
    frontier = apply(image, bddop_diff, bdd_addref(reached));
    reached = or(reached, bdd_addref(frontier));
  }
  return bdd_satcountset(reached, current);
}

static double counter(int width) {
  bdd_setvarnum(2 * width);
  BDD relation = bddtrue, carry = bddtrue;
  for (int bit = 0; bit < width; bit++) {
    relation = and(relation, becomes(bit, xor(now(bit), bdd_addref(carry))));
    carry = and(carry, now(bit));
  }
  return reachable(width, relation);
}

static double accumulator(int width) {
  bdd_setvarnum(4 * width);
  BDD adds = bddtrue, counts = bddtrue, sum_carry = bddfalse, count_carry = bddtrue;
  for (int bit = 0; bit < width; bit++) {
    int step = 2 * bit, sum = 2 * bit + 1;
    BDD half = xor(now(step), now(sum));
    BDD added = xor(bdd_addref(half), bdd_addref(sum_carry));
    BDD counted = xor(now(step), bdd_addref(count_carry));
    adds = and(adds, and(becomes(step, now(step)), becomes(sum, added)));
    counts = and(counts, and(becomes(step, counted), becomes(sum, now(sum))));
    sum_carry = bdd_addref(bdd_ite(half, sum_carry, now(sum)));
    count_carry = and(count_carry, now(step));
  }
  return reachable(2 * width, or(adds, counts));
}

static double seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  if (argc != 5) return 2;
  double (*problem)(int) = accumulator;
  if (strcmp(argv[1], "queens") == 0) problem = queens;
  if (strcmp(argv[1], "counter") == 0) problem = counter;

  double start = seconds();
  bdd_init(atoi(argv[3]), atoi(argv[4]));
  bdd_setmaxincrease(atoi(argv[3]));
  bdd_gbc_hook(NULL);
  double count = problem(atoi(argv[2]));
  printf("%.0f %f\n", count, seconds() - start);
  return 0;
}
