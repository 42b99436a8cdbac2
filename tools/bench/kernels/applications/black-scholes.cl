// Prices of European options. The normal distribution is formula 26.2.17 of Abramowitz and Stegun.
#define INVERSE_ROOT_TWO_PI 0.3989422804f

float normal_below(float d) {
  const float t = 1.0f / (1.0f + 0.2316419f * fabs(d));
  const float series = t * (0.31938153f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
  float tail = INVERSE_ROOT_TWO_PI * exp(-0.5f * d * d) * series;
  if (d > 0) tail = 1.0f - tail;
  return tail;
}

void price(global float* call, global float* put, float spot, float strike, float years, float rate, float volatility) {
  const float spread = volatility * sqrt(years);
  const float upper = (log(spot / strike) + (rate + 0.5f * volatility * volatility) * years) / spread;
  const float exercised = normal_below(upper - spread), held = normal_below(upper);
  const float discounted = strike * exp(-rate * years);
  *call = spot * held - discounted * exercised;
  *put = discounted * (1.0f - exercised) - spot * (1.0f - held);
}

kernel void black_scholes(global float* calls, global float* puts, global float* spots, global float* strikes,
                          global float* years, float rate, float volatility, unsigned count) {
  for (unsigned i = get_global_id(0); i < count; i += get_global_size(0)) {
    price(&calls[i], &puts[i], spots[i], strikes[i], years[i], rate, volatility);
  }
}
