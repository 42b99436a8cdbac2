#define SPEED 1

typedef struct {
  float4 position;
  uint steps;
} Particle;
