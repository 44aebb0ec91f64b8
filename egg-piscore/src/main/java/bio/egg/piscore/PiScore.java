package bio.egg.piscore;

import bio.egg.piscore.features.Interface;

/**
 * The verdict on one interface.
 *
 * @param contact the interface, with its features
 * @param value the PI-score: above 0 where it looks native, and beyond 1 in size where that is
 *     clear
 * @param probability that it is native or near-native, if that was as likely as not beforehand
 */
public record PiScore(Interface contact, double value, double probability) {}
