/* Making a clip from tones. */
#include "audio/clip.h"
#include "base/maths.h"
#include "base/random.h"

static const double NOISE_DAMPING = 1.2; /* 1 over the band's Q */

typedef struct {
    double phase, low, band;
    Random random;
} Oscillator;

static double next_sample(Oscillator *oscillator, Wave wave, double step) {
    oscillator->phase += step;
    double phase = oscillator->phase -= floor(oscillator->phase);
    switch (wave) {
    case WAVE_SINE: return sin(2 * PI * phase);
    case WAVE_TRIANGLE: return 4 * fabs(phase - 0.5) - 1;
    case WAVE_SAW: /* its drop is spread over a few samples, which keeps it from whistling */
        return (2 * phase - 1) * lesser(lesser(phase, 1 - phase) / (2 * step), 1);
    default: { /* Chamberlin's band-pass filter, scaled to about the power of a sine */
        double tuning = 2 * sin(PI * lesser(step, 0.14));
        oscillator->low += tuning * oscillator->band;
        oscillator->band +=
            tuning * (random_between(&oscillator->random, -1, 1) - oscillator->low - NOISE_DAMPING * oscillator->band);
        return oscillator->band * 1.2 / sqrt(tuning);
    }
    }
}

static void add_tone(Clip *clip, const Tone *tone, uint64_t seed) {
    size_t first = (size_t)(tone->delay * AUDIO_RATE), count = (size_t)(tone->seconds * AUDIO_RATE);
    Oscillator oscillator = {.random = {seed}};
    bool loops = tone->steady && count == clip->count;
    double pitch = loops ? greater(round(tone->pitch * tone->seconds), 1) / tone->seconds : tone->pitch;
    double step = pitch / AUDIO_RATE, glide = pow(tone->to / tone->pitch, 1 / (double)count), volume = tone->volume;
    double decay = tone->steady ? 1 : pow(1e-3, 1 / greater((double)count - tone->attack * AUDIO_RATE, 1));
    for (size_t i = 0; loops && tone->wave == WAVE_NOISE && i < count; i++) /* so that its filter starts as it ends */
        next_sample(&oscillator, WAVE_NOISE, step);
    oscillator.random.state = seed;
    for (size_t i = 0; i < count && first + i < clip->count; i++) {
        double risen = loops ? 1 : (double)i / (tone->attack * AUDIO_RATE + 1),
               left = loops ? 1 : (double)(count - i) / 200;
        clip->samples[first + i] +=
            (float)(next_sample(&oscillator, tone->wave, step) * volume * lesser(lesser(risen, left), 1));
        step *= glide;
        if (risen >= 1) volume *= decay;
    }
}

bool clip_synthesise(Clip *clip, const Tone *tones, size_t count) {
    double seconds = 0;
    for (size_t i = 0; i < count; i++) seconds = greater(seconds, tones[i].delay + tones[i].seconds);
    *clip = (Clip){.count = (size_t)(seconds * AUDIO_RATE), .rate = AUDIO_RATE};
    clip->samples = calloc(clip->count + 1, sizeof(float));
    for (size_t i = 0; clip->samples && i < count; i++) add_tone(clip, &tones[i], i);
    return clip->samples != NULL;
}
