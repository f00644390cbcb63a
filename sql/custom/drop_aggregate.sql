-- The parts of an aggregate that create_aggregate made, or no row for anything else.
--
-- They are known by their names and their shape alone, which every kind of dump keeps.
CREATE FUNCTION aggx_internal.parts_of(aggregate oid) RETURNS TABLE (state regtype, wrappers regprocedure[])
LANGUAGE sql STABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
    SELECT state.oid, array_agg(wrapper.oid::regprocedure)
    FROM pg_aggregate a
    JOIN pg_type state ON state.oid = aggtranstype AND state.typtype = 'c'
    CROSS JOIN substring(state.typname::text, '^(.*)[$]state$') stem
    CROSS JOIN LATERAL (
        VALUES ('accumulate', aggtransfn::oid), ('merge', aggcombinefn), ('finalize', aggfinalfn), ('remove', aggminvtransfn)
        UNION ALL
        SELECT 'initialize', p.oid FROM pg_depend JOIN pg_proc p ON p.oid = refobjid
        WHERE classid = 'pg_proc'::regclass AND objid = aggtransfn AND refclassid = classid AND prorettype = state.oid
    ) part(role, id)
    JOIN pg_proc wrapper ON wrapper.oid = part.id AND wrapper.proname = stem || '$' || role AND wrapper.prosqlbody IS NOT NULL
    WHERE aggfnoid = aggregate
    GROUP BY state.oid, a.aggminvtransfn
    HAVING count(DISTINCT role) = CASE a.aggminvtransfn::oid WHEN 0 THEN 4 ELSE 5 END
$$;

CREATE FUNCTION aggx_internal.drop_aggregate(written text, caller_path text) RETURNS void
LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    named regprocedure[] := aggx_internal.routines_named('aggregate', written, caller_path);
    parts record;
BEGIN
    IF cardinality(named) = 0 THEN
        RAISE undefined_function USING
            MESSAGE = format('aggregate %s does not exist', written),
            HINT = 'Check its argument types, or qualify its name with its schema.';
    ELSIF cardinality(named) > 1 THEN
        RAISE ambiguous_function USING
            MESSAGE = format('aggregate name %s is not unique', written),
            HINT = format('Write one of: %s.', array_to_string(named, ', '));
    END IF;
    SELECT * INTO parts FROM aggx_internal.parts_of(named[1]);
    IF NOT FOUND THEN
        RAISE wrong_object_type USING
            MESSAGE = format('%s was not made by create_aggregate', named[1]),
            HINT = 'Use DROP AGGREGATE or DROP FUNCTION.';
    END IF;
    -- No CASCADE: whatever else has come to need a part stops the whole drop.
    EXECUTE format('DROP ROUTINE %s', array_to_string(named || parts.wrappers, ', '));
    EXECUTE format('DROP TYPE %s', parts.state);
END
$$;

-- No SET clause, so that it can read the caller's search path. Its own names are bound already.
CREATE PROCEDURE drop_aggregate(aggregate text) LANGUAGE sql
BEGIN ATOMIC
    SELECT aggx_internal.drop_aggregate($1, pg_catalog.current_setting('search_path'));
END;
COMMENT ON PROCEDURE drop_aggregate(text) IS
    'Drops an aggregate that create_aggregate made, with its state type and its wrapper functions.';
