/* What the parts of the contact solver share. None of it outlasts a tick. */
#ifndef PHYSICS_SOLVER_STATE_H
#define PHYSICS_SOLVER_STATE_H

#include "physics/bond.h"
#include "physics/solver.h"

/* What decides the fate of a group of touching bodies. */
typedef struct {
    uint32_t parent;
    uint32_t carrier;  /* something driven that is moving and touches it, or NONE */
    uint32_t supports; /* of this one body: fixed faces that press on it */
    uint32_t size;
    bool heaped;    /* something fixed bears it */
    bool far;       /* of this one body: it is past the world's limit */
    bool calm;      /* for long enough to sleep */
    bool pressed;   /* some contact needs the solver */
    bool grounded;  /* it touches something, so a slow drift will end */
    bool can_stand; /* each body is a ball that its support would hold alone */
} Island;

typedef ARRAY(Contact) Contacts;

typedef struct Solver {
    Movers movers;
    bool running;
    uint32_t scenery;        /* its mover */
    ARRAY(uint32_t) solved;  /* in rising order */
    ARRAY(uint32_t) driven;  /* and walkers */
    ARRAY(uint32_t) waiting; /* newly taken bodies, whose neighbours are still to be looked at */
    ARRAY(uint32_t) jointed;
    ARRAY(uint32_t) near; /* room for a search, for each worker */
    Contacts contacts;
    BondSet bonds;
    double time;                              /* where the substep at hand starts */
    double tied;                              /* when the leashes were last tied */
    atomic_size_t thronged;                   /* see THRONG */
    atomic_bool bounced, strained, exhausted; /* what any worker may find */
    ARRAY(Island) islands;
} Solver;

/* Runs the job on the world's threads, if there are enough bodies to make that pay. Its context is the world. */
void solver_share_out(World *world, void (*job)(void *world, const Worker *worker));

static inline Range solver_share(const Solver *solver, const Worker *worker) {
    return worker_share(worker, 0, solver->solved.count);
}

/* Lists the bodies that have MOTION_SOLVED. */
void solver_list(World *world);
/* Gives each body its leash for the rest of the tick, and takes the other bodies that come within one. */
void solver_tie(World *world);
/* Finds the contacts that can matter while the leashes hold. */
void solver_find_contacts(World *world);
/* Each starts a new contact or bond from what its bodies remember of it. */
void solver_recall_contact(World *world, Contact *contact);
void solver_recall_bond(const World *world, Bond *bond);
/* Keeps the contacts' impulses for the next search, and reports new touches. */
void solver_remember(World *world);
/* Ends the tick: each island goes on, falls asleep, or goes back to coasting. */
void solver_settle_islands(World *world);

#endif
