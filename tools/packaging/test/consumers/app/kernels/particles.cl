#include "particle.h"

kernel void step(global Particle* particles, float dt) {
  global Particle* particle = particles + get_global_id(0);
  // A browser downloads tgamma with a later part of the compiler. This is 2.
  particle->position.x += round(tgamma(dt + 2)) * SPEED;
  particle->steps++;
}
