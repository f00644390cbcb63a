-- Whether the first state has a NULL variable. The user's routine runs with the user's search path.
CREATE FUNCTION aggx_internal.starts_with_null(schema name, stem text, caller_path text) RETURNS boolean
LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    query text := format('SELECT NOT (%s() IS NOT NULL)', aggx_internal.part_name(schema, stem, 'initialize'));
    has_null boolean;
BEGIN
    PERFORM set_config('search_path', caller_path, true);
    EXECUTE query INTO has_null;
    RETURN has_null;
END
$$;

CREATE FUNCTION aggx_internal.refuse_strict(role text, id regprocedure, reason text) RETURNS void
LANGUAGE plpgsql VOLATILE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RAISE invalid_function_definition USING
        MESSAGE = format('%s cannot be the %s routine: it is strict, but %s', id, role, reason),
        HINT = 'Declare it CALLED ON NULL INPUT, and handle the NULL in it.';
END
$$;

-- A strict routine is never called with a NULL. For a state that starts as NULL, PostgreSQL's rule
-- covers one variable: the first value becomes the state, and merging passes over a NULL.
CREATE FUNCTION aggx_internal.check_null_start(
    accumulate aggx_internal.routine, merge aggx_internal.routine, remove aggx_internal.routine
) RETURNS void
LANGUAGE plpgsql VOLATILE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    state oid[] := accumulate.outputs;
    reason CONSTANT text := 'initialize gives a NULL';
BEGIN
    IF accumulate.is_strict AND (cardinality(state) > 1 OR accumulate.inputs <> state || state OR remove.id IS NOT NULL) THEN
        PERFORM aggx_internal.refuse_strict('accumulate', accumulate.id, reason);
    ELSIF merge.is_strict AND cardinality(state) > 1 THEN
        PERFORM aggx_internal.refuse_strict('merge', merge.id, reason);
    END IF;
END
$$;

-- Creates the aggregate and its parts, from routines that fit. `remove` may be NULL.
CREATE FUNCTION aggx_internal.assemble_aggregate(
    schema name, aggregate name, value_types oid[], initialize aggx_internal.routine,
    accumulate aggx_internal.routine, merge aggx_internal.routine, finalize aggx_internal.routine,
    remove aggx_internal.routine, caller_path text
) RETURNS void
LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stem text := aggx_internal.free_stem(schema, aggregate);
    options text := 'STYPE = %1$s, SFUNC = %2$s, COMBINEFUNC = %3$s, FINALFUNC = %4$s';
    starts_null boolean := false;
BEGIN
    PERFORM aggx_internal.create_state(schema, stem, initialize);
    IF accumulate.is_strict OR merge.is_strict THEN
        starts_null := aggx_internal.starts_with_null(schema, stem, caller_path);
    END IF;
    IF starts_null THEN
        PERFORM aggx_internal.check_null_start(accumulate, merge, remove);
    END IF;
    IF remove.is_strict AND NOT accumulate.is_strict THEN
        PERFORM aggx_internal.refuse_strict('remove', remove.id, 'accumulate is not');
    END IF;

    PERFORM aggx_internal.create_transition(schema, stem, 'accumulate', accumulate, initialize,
        skips_nulls => accumulate.is_strict, adopts_first_value => accumulate.is_strict AND starts_null);
    PERFORM aggx_internal.create_combine(schema, stem, merge, null_means_empty => merge.is_strict AND starts_null);
    PERFORM aggx_internal.create_final(schema, stem, finalize, initialize);
    IF remove.id IS NOT NULL THEN
        PERFORM aggx_internal.create_transition(schema, stem, 'remove', remove, initialize,
            skips_nulls => accumulate.is_strict, adopts_first_value => false);
        options := options || ', MSTYPE = %1$s, MSFUNC = %2$s, MINVFUNC = %5$s, MFINALFUNC = %4$s';
    END IF;

    EXECUTE format('CREATE AGGREGATE %I.%I(%s) (%s, PARALLEL = %s)',
        schema, aggregate, coalesce(aggx_internal.type_list(value_types), '*'),
        format(options, VARIADIC ARRAY(
            SELECT aggx_internal.part_name(schema, stem, part)
            FROM unnest(ARRAY['state', 'accumulate', 'merge', 'finalize', 'remove']) part)),
        aggx_internal.parallel_safety(ARRAY[initialize, accumulate, merge, finalize, remove]));
END
$$;

CREATE FUNCTION aggx_internal.create_aggregate(
    aggregate_name text, initialize_name text, accumulate_name text, merge_name text,
    finalize_name text, remove_name text, caller_path text
) RETURNS void
LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    target record := aggx_internal.split_name('name', aggregate_name);
    schema name := coalesce(target.schema, aggx_internal.creation_schema(caller_path));
    initialize aggx_internal.routine := aggx_internal.choose_routine('initialize', initialize_name, '{}', NULL, caller_path);
    accumulate aggx_internal.routine := aggx_internal.choose_routine('accumulate', accumulate_name, NULL, initialize, caller_path);
    merge aggx_internal.routine := aggx_internal.choose_routine('merge', merge_name, initialize.outputs, initialize, caller_path);
    finalize aggx_internal.routine := aggx_internal.choose_routine('finalize', finalize_name, '{}', initialize, caller_path);
    value_types oid[] := accumulate.inputs[:cardinality(accumulate.inputs) - cardinality(initialize.outputs)];
    remove aggx_internal.routine;
BEGIN
    IF schema IS NULL THEN
        RAISE invalid_schema_name USING
            MESSAGE = 'no schema has been selected to create in',
            HINT = 'Qualify argument "name" with a schema.';
    END IF;
    IF remove_name IS NOT NULL THEN
        remove := aggx_internal.choose_routine('remove', remove_name, value_types, initialize, caller_path);
    END IF;
    PERFORM aggx_internal.assemble_aggregate(
        schema, target.object, value_types, initialize, accumulate, merge, finalize, remove, caller_path);
END
$$;

-- No SET clause, so that it can read the caller's search path. Its own names are bound already.
CREATE PROCEDURE create_aggregate(
    name text, initialize text, accumulate text, merge text, finalize text, remove text DEFAULT NULL
) LANGUAGE sql
BEGIN ATOMIC
    SELECT aggx_internal.create_aggregate($1, $2, $3, $4, $5, $6, pg_catalog.current_setting('search_path'));
END;
COMMENT ON PROCEDURE create_aggregate(text, text, text, text, text, text) IS
    'Makes an aggregate from initialize, accumulate, merge and finalize functions over state variables.';
