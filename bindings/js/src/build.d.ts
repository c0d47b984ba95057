/** The bundler makes this true in `arcshot/air`, and false in the main entry. */
declare const HAS_AIR: boolean;
