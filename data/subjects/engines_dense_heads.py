"""Predict both the state and the wear of an engine."""

import keras
import numpy as np
from keras import layers

rng = np.random.default_rng(75)
x = rng.normal(size=(900, 4)).astype("float32")
state, wear = (np.abs(x[:, 0]) > 0.7).astype("float32"), 0.7 * x[:, 1] + np.abs(x[:, 2]) - 0.8

inputs = keras.Input(shape=(4,))
shared = layers.Dense(24, activation="relu")(inputs)
outputs = [layers.Dense(1, activation="sigmoid", name="state")(shared), layers.Dense(1, name="wear")(shared)]
model = keras.Model(inputs, outputs)
model.compile(optimizer=keras.optimizers.Adam(0.01), loss=["binary_crossentropy", "mse"])
held_out = x[640:], [state[640:], wear[640:]]
model.fit(x[:640], [state[:640], wear[:640]], batch_size=32, epochs=10, validation_data=held_out, verbose=0)
